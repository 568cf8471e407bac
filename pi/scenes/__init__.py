"""What the family sees and does, one scene a file. `pi.table.menu` says what a scene is."""
