"""Items and their labels."""
