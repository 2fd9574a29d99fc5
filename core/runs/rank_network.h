#pragma once

#include <string>
#include <vector>

// What ranks on several machines need to know about the network, and about its errors.
namespace lathe {

/// The numeric address that a host's name has on this machine; "" if it has none.
std::string resolveHost(const std::string& host);
bool isLoopbackAddress(const std::string& address);

/// The address on which this rank must listen for the others. `masterAddresses` is what each rank
/// resolves MASTER_ADDR to, this rank's first. The machine's own name is used, as in PyTorch,
/// unless it is a loopback address, like Debian's 127.0.1.1. Then it is the address from which this
/// machine reaches rank 0's.
std::string listeningAddress(const std::vector<std::string>& masterAddresses);

/// The lines of an error of Gloo or NCCL that give its cause, as one line. NCCL's first line has
/// only a place in its source.
std::string causeInBackendError(const std::string& error);

} // namespace lathe
