# A layer may use only those above it.
lathe_layer(base PUBLIC nlohmann_json::nlohmann_json Threads::Threads
            PRIVATE OpenSSL::Crypto yaml-cpp ${CMAKE_DL_LIBS})
target_compile_definitions(lathe_base PRIVATE LATHE_VERSION="${PROJECT_VERSION}")
lathe_layer(tables PUBLIC lathe_base)
lathe_layer(text PUBLIC lathe_base
            PRIVATE simdjson::simdjson OpenSSL::Crypto PkgConfig::PCRE2 PkgConfig::UTF8PROC
                    PkgConfig::SENTENCEPIECE)
lathe_layer(tensors PUBLIC lathe_base PRIVATE CURL::libcurl simdjson::simdjson)
lathe_layer(stats PUBLIC lathe_base)
lathe_layer(datasets PUBLIC lathe_tables lathe_text)
lathe_layer(sidecar PUBLIC lathe_base)
lathe_layer(jobs PUBLIC lathe_datasets lathe_tensors lathe_sidecar)
lathe_layer(runs PUBLIC lathe_jobs lathe_stats)
if(LATHE_ENGINE)
  lathe_layer(engine PUBLIC lathe_runs PRIVATE LibTorch ${CMAKE_DL_LIBS})
endif()
lathe_layer(workspace PUBLIC lathe_runs PRIVATE ${SQLITECPP_LIBRARY} SQLite::SQLite3)
