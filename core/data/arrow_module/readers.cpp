#include "readers.h"

extern "C" __attribute__((visibility("default")))
const lathe::ArrowReaders latheArrowReaders{lathe::makeDecompressor, lathe::openParquetRows,
                                            lathe::readS3Object, lathe::makeParquetEncoder};
