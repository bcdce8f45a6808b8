"""The CRF that labels each word kept or deleted (Li et al., section 4.1)."""
