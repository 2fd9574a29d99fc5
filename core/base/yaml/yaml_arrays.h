#pragma once

#include "base/json.h"

namespace lathe {

// Decodes NumPy and PyTorch values from the arguments that yaml.dump stores for them. Bytes are
// binary values, and a dtype is a string such as "<f8". A small array comes back as its numbers;
// anything else becomes a short string with the shape and a hash of the content.

/// A NumPy scalar, from the arguments (dtype, bytes).
Json numpyScalar(const Json& arguments);
/// A NumPy array, from its pickle state: (version, shape, dtype, Fortran order, bytes or list).
Json numpyArray(const Json& state);
/// A tensor, from (storage, offset, shape, strides, ...). The storage is the bytes of torch.save.
Json torchTensor(const Json& arguments);

/// The value with a short text in place of each binary value.
Json withoutBytes(Json value);

} // namespace lathe
