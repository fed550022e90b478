"""The action log: writing it, reading it, undoing it and revealing it to public screens."""
