"""What a campaign gives its annotators: items, instructions and completion codes."""
