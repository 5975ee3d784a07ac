"""Computer players: a view goes in and an action comes out."""
