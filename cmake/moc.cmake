# Turns on moc for a target whose sources are globbed. By itself AUTOMOC misses a file that a glob has newly found.
function(use_moc target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
endfunction()
