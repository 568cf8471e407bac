"""Words as pixels: fitting them into a space, and drawing them in any script."""
