#include "runs/provenance/code_secrets.h"

#include "base/strings.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

TEST(CodeFiles, areToldFromOutputsAndSecretsByTheirPaths)
{
    using enum CodeKind;
    for (const auto& [name, kind] :
         std::map<std::string, CodeKind>{{"src/token.py", Source},
                                         {"runs/train.py", Source},
                                         {"go.sh", Shell},
                                         {"conf/a.json", Configuration},
                                         {"a.yaml", Configuration},
                                         {"state.json", Other},
                                         {"lightning_logs/version_0/hparams.yaml", Other},
                                         {"out/config.json", Other},
                                         {".env.local", Secret},
                                         {"secrets.py", Secret},
                                         {"hf_token.txt", Secret},
                                         {"a/b.pem", Secret}})
        EXPECT_EQ(codeKindOf(name), kind) << name;
}

TEST(CodeFiles, keepCodeThatOnlyMentionsASecret)
{
    for (const char* line :
         {"login(token=arguments.token)",
          "def f(password: Optional[str]):", "token = \"<|endoftext|>\"",
          "{'api_key': api_key_from_file}", "columns = ['password', 'username']",
          "os.getenv('HF_TOKEN', '')", "# first pass: forward only", "{'token': 'input_ids'}",
          "add_argument('--token', default='wordpiece')",
          "load(key, revision='0123456789012345678901234567890123456789')",
          "eos_token: str = '</eos>'", "token: str = os.environ['HF_TOKEN']",
          "row.get('token', 'unknown')", "url = f\"https://me:{password}@host\""})
        EXPECT_EQ(withoutCodeSecrets(line, CodeKind::Source, {}), line);
}

TEST(CodeFiles, loseTheirSecretsInEveryUsualForm)
{
    using enum CodeKind;
    for (const auto& [form, kind] : std::vector<std::pair<std::string, CodeKind>>{
             {"HF_TOKEN: Optional[str] = \"@\"", Source},
             {"os.environ.setdefault(\"WANDB_API_KEY\", \"@\")", Source},
             {"key = os.getenv('OPENAI_API_KEY', '@')", Source},
             {"parser.add_argument('--api-key', type=str, default='@')", Source},
             {"password = r'@'", Source},
             {"API_KEY = (\n    '@'\n)", Source},
             {"+API_KEY = (\r\n+    '@'\r\n+)", Source},
             {"[default]\naws_secret_access_key = @\n", Configuration},
             {"password: >\n  @\nuser: me", Configuration},
             {"wandb:\n  key: @", Configuration},
             {"wandb login --relogin @", Shell},
             {"X_TOKEN=\"${X_TOKEN:-@}\"", Shell}}) {
        const std::string secret = std::string(20, 'a') + std::string(20, '7');
        const std::string text = replaced(form, "@", secret);
        const std::string stored = withoutCodeSecrets(text, kind, {});
        EXPECT_EQ(stored, replaced(form, "@", codeSecretMarker));
        EXPECT_EQ(secretsLeftOut(stored, text), std::vector{secret});
    }
}

RC_GTEST_PROP(CodeFiles, getTheirOwnSecretsBackFromAnUnchangedFile, ())
{
    const auto line = rc::gen::element<std::string>(
        "token = 'sesame-1'", "token = 'sesame-2'", "x = 1", "", "\r", "sesame-3",
        "f(password='sesame-4', secret=\"sesame-5\")", "a sesame-3 b sesame-3", "# ***secret***");
    std::string text;
    for (const std::string& each : *rc::gen::container<std::vector<std::string>>(line))
        text += each + "\n";
    const std::string stored =
        withoutCodeSecrets(text, CodeKind::Source, KnownSecrets({"sesame-3"}));
    RC_ASSERT(stored.find("sesame") == std::string::npos);
    RC_ASSERT(withCodeSecrets(stored, text) == text);
}

} // namespace
} // namespace lathe
