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

# c10d's headers include Gloo's, which the wheel lacks. All of the code is in libtorch_cpu.
find_path(GLOO_INCLUDE gloo/context.h HINTS ${LATHE_TORCH_ROOT}/include REQUIRED)
target_include_directories(LibTorch INTERFACE ${GLOO_INCLUDE})
target_compile_definitions(LibTorch INTERFACE USE_DISTRIBUTED USE_C10D_GLOO)

# NCCL needs CUDA's headers: those of the wheels beside LibTorch, or of a toolkit.
# CUDA 13's wheels share one folder of headers, and each of CUDA 12's has its own.
set(wheels ${LATHE_TORCH_ROOT}/../nvidia)
set(cuda "")
if(EXISTS ${LATHE_TORCH_ROOT}/version.py)
  file(STRINGS ${LATHE_TORCH_ROOT}/version.py cuda REGEX "^cuda")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${LATHE_TORCH_ROOT}/version.py)
endif()
set(places ${wheels}/cu13/include)
if(cuda MATCHES "'12\\.")
  file(GLOB places ${wheels}/cuda_*/include ${wheels}/cublas/include ${wheels}/cusolver/include
       ${wheels}/cusparse/include)
endif()
set(toolkits $ENV{CUDA_HOME}/include /usr/local/cuda/include)
unset(CUDA_INCLUDE CACHE) # the set-up may have changed the build
find_path(CUDA_INCLUDE crt/host_config.h HINTS ${places} ${toolkits})
find_path(NCCL_INCLUDE nccl.h HINTS ${wheels}/nccl/include ${toolkits})
if(cuda MATCHES "'12\\." AND CUDA_INCLUDE MATCHES "/nvidia/cuda_")
  set(CUDA_INCLUDE ${places})
endif()
if(EXISTS "${LATHE_TORCH_ROOT}/lib/libtorch_cuda.so" AND CUDA_INCLUDE AND NCCL_INCLUDE)
  add_library(LibTorchNccl INTERFACE IMPORTED)
  target_include_directories(LibTorchNccl INTERFACE ${CUDA_INCLUDE} ${NCCL_INCLUDE})
  target_compile_definitions(LibTorchNccl INTERFACE USE_C10D_NCCL)
  target_link_libraries(LibTorchNccl INTERFACE LibTorch ${LATHE_TORCH_ROOT}/lib/libtorch_cuda.so
                        ${LATHE_TORCH_ROOT}/lib/libc10_cuda.so)
elseif(EXISTS "${LATHE_TORCH_ROOT}/lib/libtorch_cuda.so")
  message(WARNING "CUDA's or NCCL's headers are missing, so ranks on GPUs will use Gloo.")
endif()
