# Each folder is a library, and can include only the folders that it links, all of them above it.
lathe_layer(base PUBLIC nlohmann_json::nlohmann_json Threads::Threads
            PRIVATE OpenSSL::Crypto yaml-cpp::yaml-cpp)
target_compile_definitions(lathe_base PRIVATE LATHE_VERSION="${PROJECT_VERSION}")
lathe_layer(system PUBLIC lathe_base PRIVATE ${CMAKE_DL_LIBS})
lathe_embed(system system/gpus/embedded)
lathe_layer(text PUBLIC lathe_base
            PRIVATE simdjson::simdjson OpenSSL::Crypto PkgConfig::PCRE2 PkgConfig::UTF8PROC
                    PkgConfig::SENTENCEPIECE)
lathe_layer(stats PUBLIC lathe_base)
lathe_layer(kernels PUBLIC lathe_base PRIVATE PkgConfig::HIGHWAY)
# A file of Highway code includes itself.
set_target_properties(lathe_kernels PROPERTIES UNITY_BUILD OFF)

lathe_layer(data PUBLIC lathe_system lathe_text
            PRIVATE simdjson::simdjson PkgConfig::UTF8PROC PkgConfig::ZIP PkgConfig::LZMA
                    PkgConfig::XML PkgConfig::XLSXWRITER PkgConfig::SENTENCEPIECE ${CMAKE_DL_LIBS})
target_compile_definitions(lathe_data PRIVATE LATHE_SENTENCEPIECE_VERSION="${SENTENCEPIECE_VERSION}")
# data/tables/formats/arrow_readers.cpp says why Arrow is loaded at run time.
lathe_module(arrow data Arrow lathe_system)
set_target_properties(lathe-arrow PROPERTIES CXX_VISIBILITY_PRESET hidden)

lathe_layer(logs PUBLIC lathe_data lathe_stats
            PRIVATE ${SQLITECPP_LIBRARY} SQLite::SQLite3 ZLIB::ZLIB)
# Reading a log makes several small calls for each point, which -fPIC alone would not inline.
target_compile_options(lathe_stats PRIVATE -fno-semantic-interposition)
target_compile_options(lathe_logs PRIVATE -fno-semantic-interposition)
lathe_layer(safetensors PUBLIC lathe_system PRIVATE simdjson::simdjson)
lathe_layer(merges PUBLIC lathe_data lathe_safetensors lathe_kernels)
lathe_layer(models PUBLIC lathe_merges PRIVATE CURL::libcurl simdjson::simdjson)
lathe_embed(models models/export/scripts)
lathe_layer(nla PUBLIC lathe_models)
lathe_layer(linkage PUBLIC lathe_data PRIVATE PkgConfig::ICU)
target_compile_options(lathe_linkage PRIVATE -fno-semantic-interposition)
lathe_layer(options PUBLIC lathe_models)
lathe_layer(runs PUBLIC lathe_options lathe_logs PRIVATE PkgConfig::ZIP)
# Users' programs load these two. They link no library and name no symbol version, so that they
# load beside any C library. Before glibc 2.34, dlsym() was in libdl.
lathe_module(capture logs -nostdlib -Wl,--no-as-needed -l:libdl.so.2)
lathe_module(redirect runs -nostdlib -Wl,--no-as-needed -l:libdl.so.2)
target_include_directories(lathe-redirect PRIVATE ${PROJECT_BINARY_DIR}/layers/logs)
foreach(module lathe-capture lathe-redirect)
  # Unoptimised, std::string_view keeps range checks that call into the C++ library.
  target_compile_options(${module} PRIVATE -O2 -fno-exceptions -fno-sanitize=all -U_FORTIFY_SOURCE
                         -U_GLIBCXX_ASSERTIONS)
  target_link_options(${module} PRIVATE -fno-sanitize=all)
  set_target_properties(${module} PROPERTIES CXX_VISIBILITY_PRESET hidden)
endforeach()
lathe_layer(jobs PUBLIC lathe_runs lathe_nla lathe_linkage)
# options declares jobTypes(), and jobs/job_types.cpp defines it.
target_link_libraries(lathe_options INTERFACE $<LINK_ONLY:lathe_jobs>)
set_source_files_properties(jobs/job_types.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(lathe_jobs PROPERTIES LINK_INTERFACE_MULTIPLICITY 3)

if(LATHE_ENGINE)
  lathe_layer(engine PUBLIC lathe_jobs PRIVATE LibTorch ${CMAKE_DL_LIBS})
endif()
if(TARGET LibTorchNccl)
  lathe_module(nccl engine LibTorchNccl)
endif()
lathe_layer(scheduler PUBLIC lathe_jobs)
lathe_layer(compare PUBLIC lathe_scheduler PRIVATE simdjson::simdjson)
lathe_layer(workspace PUBLIC lathe_compare PRIVATE ${SQLITECPP_LIBRARY} SQLite::SQLite3
                                               simdjson::simdjson PkgConfig::ZSTD ZLIB::ZLIB)
lathe_embed(workspace workspace/ssh/embedded)
