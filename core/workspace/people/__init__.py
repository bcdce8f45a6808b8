"""Annotators, their links and sign-ins, and the completion codes that they were given."""
