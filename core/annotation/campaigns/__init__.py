"""Who labels what, under which instructions, and how they show that they did."""
