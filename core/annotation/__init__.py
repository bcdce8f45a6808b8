"""Running people: tasks, campaigns, gold, review, and taking their labels out."""
