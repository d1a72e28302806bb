kstub_add_subfolders()
