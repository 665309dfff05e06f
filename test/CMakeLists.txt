add_subdirectory(project)
