"""What the family sees and does, one scene a file. `pi.table.scene` says what a scene is."""
