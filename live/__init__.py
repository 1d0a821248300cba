"""What turns the notebooks into web pages that run."""
