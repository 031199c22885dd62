"""Lesson 5: chains of words link texts, and one shared word perturbs two topics."""

from __future__ import annotations

import numpy as np

from lsa_core import Space, View
from lsa_core.analysis.axes import Axis
from lsa_core.analysis.perturbation import Sweep, chain
from lsa_core.figures.perturbation import moved_vector, movement
from pages._lab import chains
from pages._lab.bench import PAPERS_WORD, sweep_of
from pages._lessons import examples
from pages._lessons.examples import HEIGHT, cosine, documents, labels, links, titles
from pages._lessons.lesson import Dial, Finding, Lesson, Scene, Step, band
from pages._shared import display

_STRENGTH = Dial("Strength of “kinetic”", [n / 10 for n in range(11)], start=0.0, goal=1.0)
_MATCHING, _LEADING = "Word matching", "Triplets 1, 2, 5"
_STRANGERS = ("molecular", "motion")
_WORDS = ["molecular", "movement", "brownian", "motion", "allosteric", "ligand", "neural", "memory"]
_OUT, _IN = "Left out", "Put back"
_MOTION, _LIGAND = 3, 6  # the positions of titles 4 and 7


def _sweep() -> Sweep:
    space = examples.example("three-topics-shared")
    return sweep_of(space, labels(space), PAPERS_WORD)


def _word_cosine(view: View) -> float:
    return float(view.term_cosines(_STRANGERS).iloc[0, 1])


def _pair(how: str) -> Scene:
    space = titles()
    view = space.unreduced() if how == _MATCHING else space.select("1, 2, 5")
    words = Axis("words", space.terms, space.term_index.get_indexer(_WORDS))
    reading = (
        f"By {how.lower()}, “molecular” and “motion” have a cosine of {_word_cosine(view):z.2f}."
    )
    return examples.cosine_scene(reading, view, _STRANGERS, words)


def _why_pair() -> Finding:
    view = titles().select("1, 2, 5")
    return Finding(
        band(_word_cosine(view), 0.2, 0.8),
        f"""Their cosine is **{_word_cosine(view):.2f}**. A chain of words, each sharing a title
        with the next, leads from one to the other: *{" → ".join(links(titles(), "3", "4"))} →
        motion*.

        A Perron vector spreads along every such chain until it covers the whole block, and no
        further. It links texts in the same way: titles 3 and 4 share no word, and their cosine is
        {cosine(view, "3", "4"):.2f}.""",
        "Could any choice of triplets link “motion” with “memory”?",
        f"""No. No chain joins their blocks, so every triplet is zero on at least one of them. Their
        cosine here is {view.term_cosines(["motion", "memory"]).iloc[0, 1]:z.0f}.""",
    )


def _kinetic() -> Space:
    return examples.example("three-topics-kinetic")


def _chain(word: str) -> Scene:
    space = _kinetic() if word == _IN else titles()
    found = chain(_kinetic(), _MOTION, _LIGAND)
    assert found is not None
    grid = found.grid(_kinetic())
    if word == _OUT:
        grid.values[grid.rows.labels.index(PAPERS_WORD)] = 0
    reading = chains.sentence(space, _MOTION, _LIGAND)
    return examples.table_scene(reading, _kinetic(), grid)


def _why_chain() -> Finding:
    words = links(_kinetic(), "4", "7")
    return Finding(
        band(int(_kinetic().blocks.sizes[_kinetic().blocks.of_document[_MOTION]]), 6, 25),
        f"""One bridge is enough. Follow the staircase: **{len(words)} words** now lead from title 4
        to title 7, though neither title uses *kinetic*. The {len(titles().blocks)} blocks have
        become {len(_kinetic().blocks)}.

        This link is false, since the word has two meanings. LSA follows true and false links alike.
        So why does one ambiguous word not ruin everything?""",
        "How many triplets have a single sign now?",
        f"""{len(_kinetic().blocks)}, one for each block. Brownian motion and the proteins now share
        one Perron vector.""",
    )


def _vector(number: int, strength: float) -> Scene:
    sweep = _sweep()
    home = sweep.blend.groups.name(sweep.homes[number - 1])
    reading = (
        f"At strength {strength:.1f}, {sweep.leak(number, strength):.1%} of vector {number} lies "
        f"outside “{home}”."
    )
    return Scene(reading, moved_vector(sweep, documents(titles()), number, strength, HEIGHT))


def _why_first() -> Finding:
    sweep = _sweep()
    vector = sweep.vector(1, 1)
    return Finding(
        band(sweep.leak(1, 1), 1e-9, 0.2),
        f"""Only **{sweep.leak(1, 1):.1%}** of the vector has crossed over. Title 1, which uses the
        word, gets {vector[0]:.3f}. Title 2, one link further, gets {vector[1]:.3f}, and title 4
        gets {vector[3]:.4f}.

        The zeros have become **pseudo-zeros**, which fade at every link. A chain says that two
        texts are connected, but the vector also says how weakly.""",
        "Halve the strength. What happens to the weight of title 1?",
        f"""It about halves too, to {sweep.vector(1, 0.5)[0]:.3f}. While a change is small, its
        effect is in proportion. That lets the Perturbation lab predict it.""",
    )


def _values(strength: float) -> Scene:
    sweep = _sweep()
    leaks = [f"{sweep.leak(number, strength):.1%} of vector {number}" for number in (1, 5)]
    reading = f"At strength {strength:.1f}, {display.listed(leaks)} have left their subjects."
    return Scene(reading, movement(sweep, range(1, 6), documents(titles()), 5, strength, HEIGHT))


def _why_values() -> Finding:
    sweep = _sweep()
    ratio = sweep.leak(5, 1) / sweep.leak(1, 1)
    return Finding(
        band(ratio, 0.5, 2),
        f"""Vector 5 leaks **{ratio:.0f} times** as much. Its value, {sweep.value(5, 0):.2f}, is
        very near that of vector 4, a protein vector, at {sweep.value(4, 0):.2f}. **The smaller the
        gap, the more a shared word mixes two vectors.**

        Vector 4 also overtakes 3, and would now be called triplet {sweep.rank(4, 1)}. They cross
        without mixing, as no word links them.""",
        "Which lines do not move at all, and why?",
        f"""Those of vectors 2 and 3, which stay at {sweep.value(2, 1):.2f} and
        {sweep.value(3, 1):.2f}. They belong to neural networks, where no title uses *kinetic*.""",
    )


def _between(strength: float) -> float:
    """The mean cosine of a title on Brownian motion with one on proteins."""
    table, codes = _sweep().view("1, 2, 5", strength).document_cosines(), labels(titles()).codes
    return float(table.to_numpy()[np.ix_(codes == 0, codes == 1)].mean())


def _map(strength: float) -> Scene:
    reading = (
        f"At strength {strength:.1f}, the mean cosine between Brownian motion and proteins is "
        f"{_between(strength):z.2f}."
    )
    return examples.cosine_scene(reading, _sweep().view("1, 2, 5", strength))


def _why_map() -> Finding:
    view = _sweep().view("1, 2, 5", 1)
    return Finding(
        band(_between(1), 0.5),
        f"""The three squares survive. Between the two linked subjects the mean cosine is only
        **{_between(1):.2f}**. Title 1, which has the word, is pulled across: its cosine with title
        10 is {cosine(view, "1", "10"):.2f}.

        This is why LSA works. Many chains tie a topic together, and only a few run between topics.
        Real texts are **blocks, slightly perturbed**, and the leading vectors can often still find
        them.""",
        "Title 8 has the word too. Why is it opposed to title 4?",
        f"""Their cosine is {cosine(view, "4", "8"):.2f}. Vector 5 has borrowed from vector 4, which
        has both signs, and title 8 got the negative side. A faint negative cosine need not mean
        anything.""",
    )


LESSON = Lesson(
    "One shared word",
    "three-topics",
    (
        Step(
            "Words that never meet",
            """These words come from the 25 titles. No title has both *molecular* and *motion*, and
            no word even meets them both. To word matching they are unrelated, and their cell is
            blank.""",
            "What is their cosine under the leading vectors, triplets 1, 2 and 5?",
            ("Still 0", "About a half", "Exactly 1"),
            "choose the triplets.",
            Dial("Compare words by", [_MATCHING, _LEADING], _MATCHING, _LEADING),
            _pair,
            _why_pair,
        ),
        Step(
            "One bridge",
            """So far we have left out *kinetic*. Title 1 uses it for the motion of molecules, and
            titles 8 and 10 for the speed of reactions in proteins. Here are a few titles from both
            subjects, with some of their words.""",
            "With that word back, which titles can be reached by a chain from title 4?",
            ("Only those on Brownian motion", "All those on proteins too", "All 25"),
            "put the word back.",
            Dial("The word “kinetic”", [_OUT, _IN], _OUT, _IN),
            _chain,
            _why_chain,
        ),
        Step(
            "Zeros become small",
            """The bars are **vector 1**: the weights that triplet 1 gives the titles. It is the
            proteins' Perron vector. We can bring *kinetic* back by degrees, from strength 0 to its
            full count at 1. Dashes mark where the bars began.""",
            "At full strength, what does vector 1 give the titles on Brownian motion?",
            ("Still exactly zero", "Small weights", "As much as the proteins"),
            "slide up to 1.",
            _STRENGTH,
            lambda strength: _vector(1, strength),
            _why_first,
        ),
        Step(
            "Near neighbours mix",
            """Each line is a vector's singular value as the word comes back, in its subject's
            colour. Vector 1 (proteins) stands alone at the top. Vector 5 (Brownian motion) has
            close neighbours, and its weights are the bars below.""",
            "Which leaks more into the other subject?",
            ("Vector 1", "Both about equally", "Vector 5"),
            "slide up to 1.",
            _STRENGTH,
            _values,
            _why_values,
        ),
        Step(
            "Do the topics survive?",
            """Here again is the perfect map from vectors 1, 2 and 5. With *kinetic* back, the first
            two subjects are strictly one block.""",
            "What happens to their two squares?",
            ("They stay apart, with a faint link", "They merge into one"),
            "slide up to 1.",
            _STRENGTH,
            _map,
            _why_map,
        ),
    ),
    """
    - LSA links texts, and words, through chains of shared words.
    - One shared word joins two blocks, but leaves only pseudo-zeros, which fade along the chain.
    - The nearer two singular values are, the more a shared word mixes their vectors.
    - Topics survive as long as the links between them are weak beside the links within them.
    """,
    "In the **Perturbation lab**, put back any shared word, or find the chain between two texts.",
)
