#include "data/tables/formats/arrow_readers.h"

#include "system/process.h"

#include <dlfcn.h>

namespace lathe {
namespace {

// The pyarrow wheel's libparquet exports its own OpenSSL and simdjson. Linked into a program, they
// would replace the versions that libcurl and Lathe were built for. So Arrow's symbols stay private
// (RTLD_LOCAL), and it prefers its own (RTLD_DEEPBIND, which the sanitizers forbid).
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr int arrowLoadFlags = RTLD_NOW | RTLD_LOCAL;
#else
constexpr int arrowLoadFlags = RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND;
#endif

const ArrowReaders* loadArrowReaders()
{
    void* library = dlopen(siblingProgram("lathe-arrow.so").c_str(), arrowLoadFlags);
    const void* readers = library == nullptr ? nullptr : dlsym(library, "latheArrowReaders");
    if (readers == nullptr)
        throw Error(
            msg("Parquet and compressed files cannot be read, because Arrow does not load: %1.",
                dlerror()));
    return static_cast<const ArrowReaders*>(readers);
}

} // namespace

const ArrowReaders& arrowReaders()
{
    static const ArrowReaders* const readers = loadArrowReaders();
    return *readers;
}

} // namespace lathe
