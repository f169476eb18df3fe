"""Tools that each run one fixed SELECT."""
