"""Task records, and the suites that hold them."""
