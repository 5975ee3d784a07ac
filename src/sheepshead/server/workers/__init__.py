"""The job queue, its worker processes, and the bots and the coach that think in them."""
