"""The sentences that the ILP may choose, and what each costs a reader."""
