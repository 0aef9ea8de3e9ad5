"""The pages. Each folder has its routes, templates, styles and scripts side by side."""
