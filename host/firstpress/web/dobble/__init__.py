"""A game of Dobble on the big screen."""
