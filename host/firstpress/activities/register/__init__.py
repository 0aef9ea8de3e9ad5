"""What a lesson and a competition share: who is here, on which device, and all their results."""
