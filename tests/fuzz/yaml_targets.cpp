#include "base/secrets/secrets.h"
#include "base/yaml/yaml_python.h"
#include "fuzz/targets.h"
#include "nla/nla_config.h"
#include "options/job.h"

namespace lathe::fuzz {
namespace {

void parseJob(std::string_view bytes, const test::Scratch& scratch)
{
    // Parsing asks the disk where ".." leads, and whether a model's name is a folder. To keep it
    // off the disk, inputs with ".." are skipped, and the base is a file, under which no path
    // exists.
    const std::string yaml(bytes);
    if (dumpJson(parseYaml(yaml, "job.yaml").value).find("..") != std::string::npos)
        return;
    static_cast<void>(Job::parse(yaml, "job.yaml", scratch.write("base", "")).toYaml());
}

void parseModelSidecar(std::string_view bytes, const test::Scratch& scratch)
{
    scratch.write(sidecarFileName, bytes);
    const ModelSidecar sidecar = ModelSidecar::read(scratch.path()).value();
    sidecar.templateOfFields();
    sidecar.lineage();
    for (const Probe& probe : sidecar.probes)
        recordTexts(probe, sidecar.fields);
}

void parseHyperparameters(std::string_view bytes, const test::Scratch& scratch)
{
    dumpJson(maskedValue({}, readPythonYaml(scratch.write("hparams.yaml", bytes))));
}

void parseNlaSidecar(std::string_view bytes, const test::Scratch&)
{
    const std::string yaml(bytes);
    Checks checks;
    dumpJson(NlaConfig::parse({nlaFileName, yaml}, checks).toJson());
    dumpJson(checks.toJson());
    dumpSpelledYaml(parseYaml(yaml, nlaFileName, YamlSchema::Spelled).value);
}

/// A seed job file for `type`, with every option that has a default.
std::string jobSeed(const JobType& type)
{
    Job job(type);
    for (const OptionInfo& option : type.options)
        job.set(option.key, option.defaultValue, "/");
    return job.toYaml();
}

} // namespace

Target jobTarget()
{
    Target target{
        "job",
        parseJob,
        {"job: cross-encoder\ndata: &d {train: a.csv, left: [a, 1], fields: [x]}\n"
         "model.source: " +
             std::string(250, 'm') + "\ntraining:\n  <<: {epochs: 2}\n",
         "job: corpus\ndata:\n  sources: [a.txt, {path: b/a.txt, text: c}, {d: e.txt}]\n",
         "job: merges\ndata:\n- {train: a.tsv, languages: [en, ja]}\n- {train: b.tsv, test: c}\n",
         "job: command\ncommand: [a, {rate}, 1.10]\nparameters: {rate: 1e-3, b: yes}\n",
         "job: command\ncommand: a 'b c' \"d\\\"\" {e}\nparameters.e: 007\n"}};
    for (const JobType& type : jobTypes())
        target.seeds.push_back(jobSeed(type));
    return target;
}

Target modelSidecarTarget()
{
    return {"lathe_meta", parseModelSidecar, {R"(version: 1
job: cross-encoder
run: "r1"
step: 30
parents:
  - {run: r0, step: 5, weights: "ab"}
base_model: tiny
input: {fields: [name], template: "name: {name}", max_length: 64, scaling: standard}
threshold: 0.5
classes: [a, b]
languages: [en]
validation: {f1: 0.75}
fingerprint: {seed: 1}
probes:
  - {values: [a, b], texts: [c, d], ids: [1, 2], scores: [2.5e-01]}
vocabulary: {size: 9, sum: "12", weighted_sum: "34"}
files: {model.safetensors: "ab"}
tensors: {w: "cd"}
seal: {job: "ef", probes: "01", gone: "23"}
)"}};
}

Target nlaSidecarTarget()
{
    return {"nla_meta",
            parseNlaSidecar,
            {R"(kind: nla_model
schema_version: 2
d_model: 0x10
extraction: {injection_scale: 1_5.0e+1, mse_scale: sqrt_d_model}
tokens:
  injection_char: "\u320e"
  injection_token_id: 7
  injection_left_neighbor_id: &id 010
  injection_right_neighbor_id: *id
  critic_suffix_ids: [1, 2]
prompt_templates:
  av: |
    a {injection_char} b
  critic: 'c {explanation}'
critic: {extraction_layer_index: 8}
made: !!python/name:a.b
)",
             "kind: nla_dataset\nextraction: {d_model: 4, injection_scale: raw}\ntokens: yes\n"}};
}

Target hyperparametersTarget()
{
    return {"hparams",
            parseHyperparameters,
            {R"(rate: !!python/object/apply:numpy._core.multiarray.scalar
- &type !!python/object/apply:numpy.dtype {args: [f8], state: [3, <]}
- !!binary |
  +n5qvHSTaD8=
array: !!python/object/apply:numpy._core.multiarray._reconstruct
  state: [1, [1, 1], *type, false, !!binary +n5qvHSTaD8=]
tensor: !!python/object/apply:torch._utils._rebuild_tensor_v2
  [!!binary CkZsb2F0U3RvcmFnZS4CAAAAAAAAAAAAgD4AAEA/, 0, [2], [1]]
? !!python/tuple [0, 1]
: &loop !!python/object:a.B {itself: *loop, <<: {set: !!set {a}}}
url: "s://me:word@host?key=1 --token 'a'"
)"}};
}

} // namespace lathe::fuzz
