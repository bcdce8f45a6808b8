"""The Review page: agreement, each annotator's work, and settling disagreements."""
