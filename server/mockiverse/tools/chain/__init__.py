"""SLOT and SEL: general table operations, chained through handles."""
