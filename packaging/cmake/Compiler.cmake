set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Parsing the libraries' headers is most of the cost of compiling and linting a small file.
option(CMAKE_UNITY_BUILD "Compile each folder's files together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

# With the compiler's macros, Qt's moc reads the standard library's concepts, which it cannot parse.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)

# A newer GCC, or Ubuntu's hardening, adds warnings, which must not stop a user's build.
set(strictness -Werror)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  set(strictness -Wno-dangling-reference)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow ${strictness} -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports overlapping copies inside std::string's operator+ that cannot happen.
  add_compile_options(-Wno-restrict)
  # In a unity build every source is an included file, where this warning does not apply.
  add_compile_options(-Wno-subobject-linkage)
endif()

if(LATHE_SANITIZERS)
  add_compile_options(-fsanitize=${LATHE_SANITIZERS} -fno-sanitize-recover=all -g1
                      -fno-omit-frame-pointer)
  # The address sanitizer misses an index past the size of a string or vector but within its
  # capacity.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${LATHE_SANITIZERS})
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let checkouts in different folders share the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# lathe_checks_indices(TARGET)
#
# For code that shows a server's answers. One whose lists do not fit each other then ends the program
# at the bad index, and cannot make it read or write other memory.
function(lathe_checks_indices target)
  target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
endfunction()
