"""A newcomer's first steps and first game, the coach's remarks there, lessons, and How to play."""
