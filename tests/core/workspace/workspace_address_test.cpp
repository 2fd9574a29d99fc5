#include "workspace/api/workspace_address.h"

#include "support/scratch.h"

#include <gmock/gmock.h>

namespace lathe {

TEST(WorkspaceAddress, EachPartIsReadAndWrittenBack)
{
    const std::vector<std::pair<std::string, WorkspaceAddress>> cases{
        {"ssh://gpubox", {"", "gpubox", 0, ""}},
        {"ssh://gpubox/~", {"", "gpubox", 0, "~"}},
        {"ssh://me@lab.example@gpu-1:2222/~/a b/$x'@:%20",
         {"me@lab.example", "gpu-1", 2222, "~/a b/$x'@:%20"}},
        {"ssh://[::1]:22/~x/runs", {"", "::1", 22, "/~x/runs"}},
        {"/data/ssh:", {"", "", 0, "/data/ssh:"}}};
    for (const auto& [text, address] : cases) {
        EXPECT_EQ(WorkspaceAddress::parse(text), address) << text;
        EXPECT_EQ(address.text(), text);
    }
}

TEST(WorkspaceAddress, ANameThatSshOrAShellWouldActOnIsRefused)
{
    for (const char* login : {"", "-oProxyCommand=x", "-l@host", "me@-x", "a b", "$(x)", "`x`@host",
                              "a;b", "@host", "[::1"})
        EXPECT_THAT(test::refusal(
                        [&] { WorkspaceAddress::parse("ssh://" + std::string(login) + "/runs"); }),
                    testing::HasSubstr("is not the name"))
            << login;
    for (const char* port : {"", "0", "65536", "~", "runs"})
        EXPECT_THAT(
            test::refusal([&] { WorkspaceAddress::parse("ssh://host:" + std::string(port)); }),
            testing::HasSubstr("is not a port"));
    EXPECT_THAT(test::refusal([] { WorkspaceAddress::parse("ssh://me:hunter2@host"); }),
                testing::AllOf(testing::HasSubstr("password"),
                               testing::Not(testing::HasSubstr("hunter2"))));
}

} // namespace lathe
