"""A hop that searches the documents."""

from mockiverse.core.english import article_for, plural, with_article
from mockiverse.documents.render import document_id, spelled
from mockiverse.domains.facts import Fact
from mockiverse.generation.answer_formats import one_fact, one_value
from mockiverse.generation.context import literal, require
from mockiverse.generation.hops.api_hop import LinkedInput
from mockiverse.generation.hops.hop_chain import HopChain, HopValue, TaskHop
from mockiverse.generation.wording.questions import ask_row, ask_value
from mockiverse.generation.wording.values import filled, marked
from mockiverse.queries.model import Field
from mockiverse.tasks.records import Evidence, GoldCall


def add_fact_hop(chain: HopChain, fact: Fact, subject: HopValue | None) -> None:
    """Find a withheld fact about a row: the `subject`, or else one that the question names."""
    phrases, width = chain.phrases, len(fact.subject_sql)
    if subject is None:
        row = _draw_row(chain, fact)
        subject = chain.stated(Field(fact.table, fact.table.identity), row[:width])
    tests = " AND ".join(
        f"{column} = {subject.sql(n)}" for n, column in enumerate(fact.subject_sql)
    )
    sql = f"SELECT {', '.join(fact.value_sql)} {fact.from_sql} WHERE {tests}"
    rows = chain.select(sql)
    require(len(rows) == 1 and None not in rows[0], "the row lacks the fact")

    thing = phrases.about(fact.wording, phrases.noun(fact, fact.wording, fact.phrase), subject.text)
    search = f"What is the {fact.phrase} of the {fact.table.noun.text} {spelled(subject.values)}?"
    uses = {} if subject.hop is None else {"question": (subject.hop, None)}
    call = _search(
        chain, search, document_id(chain.context.fact_templates[fact], subject.values), rows[0]
    )
    call = call.model_copy(update={"uses": uses})
    if fact.target is None:
        wanted = one_fact(
            fact, chain.context.domain.spec().tables[fact.table.name].columns[fact.name]
        )
        chain.add(TaskHop(call, sql, rows, ask_value(phrases, thing), wanted, phrase=thing))
    else:
        gives = Field(fact.target, fact.target.identity)
        question = ask_row(phrases, fact.target, thing)
        chain.add(TaskHop(call, sql, rows, question, one_value(gives), False, gives, thing))


def add_reverse_hop(chain: HopChain, fact: Fact) -> None:
    """Find the one row that has a withheld value."""
    phrases, table = chain.phrases, fact.table
    *identity, value = _draw_row(chain, fact)
    require(fact.target is None and isinstance(value, str), "it is nothing to search for")
    is_like = f"instr(lower({fact.value_sql[0]}), lower({literal(value)}))"
    require(len(chain.select(f"SELECT 1 {fact.from_sql} WHERE {is_like}")) == 1, "others have it")
    sql = (
        f"SELECT {', '.join(fact.subject_sql)} {fact.from_sql} WHERE {fact.value_sql[0]} = "
        f"{literal(value)}"
    )
    usual = f"whose {phrases.noun(fact, fact.wording, fact.phrase)} is {{}}"
    one, having = phrases.one(table), phrases.prefer(fact.wording.having, usual)
    row = f"the {one} {filled(having, marked(value))}"
    search = f"Which {table.noun.text} has the {fact.phrase} {value}?"
    call = _search(
        chain, search, document_id(chain.context.fact_templates[fact], identity), tuple(identity)
    )
    gives = Field(table, table.identity)
    question = ask_row(phrases, table, row)
    chain.add(TaskHop(call, sql, [tuple(identity)], question, one_value(gives), False, gives, row))


def add_term_hop(chain: HopChain, name: str) -> LinkedInput:
    """Look up what a term of the glossary means."""
    term, phrases = chain.context.glossary[name], chain.phrases
    table = chain.context.schema.tables[term.table]
    field = Field(table, (table.columns[term.column],))
    column = phrases.column(field)
    row = with_article(phrases.one(table))
    counts = f'{row} count as {article_for(name)} "{name}"'
    question = f"{term.test} what {column} does {counts}?"
    if term.test == "equal":
        question = f"Which {column} makes {counts}?"
    call = _search(chain, f"What is {with_article(name)}?", term.document, (term.value,))
    chain.add(
        TaskHop(call, f"SELECT {literal(term.value)}", [(term.value,)], question, one_value(field))
    )
    qualifier = phrases.pick('classed as "{}"', 'counted as "{}"', 'regarded as "{}"')
    return LinkedInput(chain.last_result(name), qualifier.format(plural(name)))


def _draw_row(chain: HopChain, fact: Fact) -> tuple[object, ...]:
    columns = [*fact.subject_sql, *fact.value_sql]
    known = " AND ".join(f"{column} <> ''" for column in columns)
    rows = chain.context.cached_rows(f"SELECT {', '.join(columns)} {fact.from_sql} WHERE {known}")
    require(rows, "no row has the fact")
    return chain.phrases.pick(*rows)


def _search(chain: HopChain, question: str, doc_id: str, values: tuple[object, ...]) -> GoldCall:
    return GoldCall(
        tool=chain.context.retriever,
        arguments={"question": question},
        source="documents",
        evidence=Evidence(doc_id=doc_id, values=list(values)),
    )
