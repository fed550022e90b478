"""Character sheets for each rule system, and the rules about knights that all systems share."""
