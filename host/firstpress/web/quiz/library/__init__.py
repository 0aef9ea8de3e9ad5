"""The pages on which quizzes are kept and edited."""
