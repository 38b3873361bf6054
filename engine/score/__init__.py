"""An outcome's entries, the sheet, and a whole pulka, deal by deal."""
