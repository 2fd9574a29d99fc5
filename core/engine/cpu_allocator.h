#pragma once

namespace lathe {

/// Sets malloc and LibTorch up so that a freed tensor's memory serves the next one. Each step frees
/// and allocates the same large blocks, and new memory costs a page fault for every page.
void reuseTensorMemory();

} // namespace lathe
