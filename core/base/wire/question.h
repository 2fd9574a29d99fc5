#pragma once

#include "base/wire/wire.h"

namespace lathe {

// A question is a plain struct with a unique `name` and a type `Answer`. The function that answers
// it takes the question and a context, and is listed with answerer().

/// A question as it crosses the wire.
struct EncodedQuestion {
    std::string name;
    std::string arguments;

    template <typename Question>
    static EncodedQuestion of(const Question& question)
    {
        return {Question::name, encoded(question)};
    }
};

/// Answers one kind of question, from encoded arguments to an encoded answer.
template <typename Context>
struct Answerer {
    std::string name;
    std::function<std::string(std::string_view arguments, const Context&)> answer;
};

template <typename Question, typename Context>
Answerer<Context> answerer(typename Question::Answer (*answer)(const Question&, const Context&))
{
    return {Question::name, [answer](std::string_view arguments, const Context& context) {
                return encoded(answer(decoded<Question>(arguments), context));
            }};
}

} // namespace lathe
