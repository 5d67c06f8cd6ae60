add_executable(sample_model sample_model.c)
target_link_libraries(sample_model PRIVATE pivotry)
