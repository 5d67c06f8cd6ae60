add_library(training_bridge MODULE EXCLUDE_FROM_ALL bridge.c)
target_include_directories(training_bridge PRIVATE ../src/camera)
set_target_properties(training_bridge PROPERTIES C_VISIBILITY_PRESET default)
target_link_libraries(training_bridge PRIVATE pivotry_static)
