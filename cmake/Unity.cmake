# Compiles the sources of each folder as one unit, which more than halves a cold build. Names in
# anonymous namespaces must therefore be unique within a folder.
function(foata_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FOATA_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()
