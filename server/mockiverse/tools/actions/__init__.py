"""Tools that change rows: those that the domain file declares, and generated ones."""
