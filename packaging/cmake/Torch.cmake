# Links a LibTorch folder directly: TorchConfig.cmake would ask for a CUDA toolkit.
# The CUDA library is left out here, and the worker loads it when it is to use a GPU.
set(LATHE_TORCH_ROOT "$ENV{LATHE_TORCH_ROOT}" CACHE PATH "The folder with LibTorch's lib and include")
if(NOT EXISTS "${LATHE_TORCH_ROOT}/lib/libtorch_cpu.so")
  message(FATAL_ERROR "No LibTorch in '${LATHE_TORCH_ROOT}'. Run ./lathe, which installs it, or "
                      "set LATHE_TORCH_ROOT to a copy.")
endif()

add_library(LibTorch INTERFACE IMPORTED)
target_include_directories(LibTorch INTERFACE ${LATHE_TORCH_ROOT}/include
                           ${LATHE_TORCH_ROOT}/include/torch/csrc/api/include)
target_link_libraries(LibTorch INTERFACE ${LATHE_TORCH_ROOT}/lib/libtorch_cpu.so
                      ${LATHE_TORCH_ROOT}/lib/libc10.so)

# at::parallel_for is inline, and without OpenMP it quietly takes one thread. The flag alone links
# it: CMake's own target would warn that LibTorch brings a copy of the library too.
find_package(OpenMP REQUIRED)
target_compile_options(LibTorch INTERFACE ${OpenMP_CXX_FLAGS})
target_link_options(LibTorch INTERFACE ${OpenMP_CXX_FLAGS})
