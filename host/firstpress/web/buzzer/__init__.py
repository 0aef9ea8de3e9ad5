"""The buzzers for cardboard cards."""
