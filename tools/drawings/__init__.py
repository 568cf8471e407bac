"""The build guide's drawings, made from the default pins and the box's measurements."""
