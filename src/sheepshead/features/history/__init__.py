"""A guest's finished hands, and the statistics made from them."""
