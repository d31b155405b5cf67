import bz2
import gzip
import io
import lzma
import zipfile

import pandas as pd
import pytest
from helpers.reference import links_of

from googlematrix.builders import read_graph
from googlematrix.builders.io import files
from googlematrix.core import InputError, pagerank

CLEAN = "source,target,weight\na,b,1.5\nb,c,1200\nc,a,3\n"

LINKS = {("a", "b"): 1.5, ("b", "c"): 1200, ("c", "a"): 3}


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return stream.getvalue()


SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "blanks": CLEAN.replace(",", " \t  ").replace("\n", " \n  "),
    "pipes": CLEAN.replace(",", " | "),
    "padded": CLEAN.replace(",", " ,\t"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r").rstrip(),
    "bom": "\ufeff" + CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "gzip": gzip.compress(CLEAN[:9].encode()) + gzip.compress(CLEAN[9:].encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped(links=CLEAN),
    "no header": CLEAN.split("\n", 1)[1],
    "title": "My network, final\nExported:,2024-01-01\n\n" + CLEAN,
    "title without a header": "Links of my network\n\na,b,1.5\nb,c,1200\nc,a,3",
    "title in a list of words": "Links from one survey to analyse\n" + CLEAN.replace(",", " "),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "comments": "# a,b,1\n%note\n" + CLEAN.replace("b,c", "# x,y,2\n#note\nb,c"),
    "commented header": "#target source weight\nb a 1.5\nc b 1200\na c 3",
    "rule": CLEAN.replace("weight\n", "weight\n---,---,---\n"),
    "quoted": '"source","target","weight"\n"a","b","1.5"\n"b", "c","1,200"\nc,a,3',
    "decimal comma": "sep=;\nFrom;To;Count\na;b;1,5\nb;c;1.200\nc;a;3",
    "decimal comma among blanks": "a b 1,5\nb c 1200,0\nc a 3,0",
    "grouped digits": CLEAN.replace("1200", "1\u202f200"),
    "other order": "Weight,Year,TARGET,Source\n1.5,1999,b,a\n1200,2000,c,b\n3,2001,a,c",
    "unknown names": "exporter,importer,tonnes\na,b,1.5\nb,c,1200\nc,a,3",
    "row numbers": ",exporter,importer,tonnes\n0,a,b,1.5\n1,b,c,1200\n2,c,a,3",
    "notes": 'source,target,weight,note\na,b,1.5,"two\nlines"\nb,c,1200\nc,a,3,x',
    "joined files": CLEAN.replace("c,a", "source,target,weight\nc,a"),
    "repeats": CLEAN.replace("c,a,3", "c,a,1\nc,a,2"),
    "header with spaces": "source target weight\na\tb\t1.5\nb\tc\t1200\nc\ta\t3",
    "konect with times": "% asym posweighted\na b 1.5 1\nb c 1200 2\nc a 3 3",
    "pandas's defaults": "0,1,2\n" + CLEAN.split("\n", 1)[1],
    "pandas's index": ",0,1,2\n0,a,b,1.5\n1,b,c,1200\n2,c,a,3",
    "R's write.table": '"V1" "V2" "V3"\n"1" "a" "b" 1.5\n"2" "b" "c" 1200\n"3" "c" "a" 3',
    "R's write.csv": '"","V1","V2","V3"\n"1","a","b",1.5\n"2","b","c",1200\n"3","c","a",3',
    "NetworkX": "a b {'weight': 1.5}\nb c {'x': 'y', 'weight': 1200}\nc a {'weight': np.int64(3)}",
    "matrix": ",a,b,c\na,0,1.5,\nb,,,1200\nc,3,0,0",
    "matrix in another order and case": "Title\nfrom/to;C;A;B\na;0;0;1,5\nb;1200;0;0\nc;0;3;0",
    "matrix without a corner": "a b c\na 0 1.5 0\nb 0 0 1200\nc 3 0 0",
}


@pytest.mark.parametrize("form", SAME)
def test_ordinary_forms_give_the_same_graph(write, form):
    graph = read_graph(write(SAME[form]))
    assert links_of(graph) == LINKS
    assert graph.labels.tolist() == ["a", "b", "c"]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "feather"])
def test_binary_tables(tmp_path, suffix):
    table = pd.DataFrame({"source": [7, 8], "target": ["007", "NA"], "weight": [0.1, 2]})
    path = tmp_path / f"links.{suffix}"
    if suffix == "xlsx":
        with pd.ExcelWriter(path) as workbook:
            pd.DataFrame({"About": ["text"]}).to_excel(workbook, sheet_name="notes")
            table.to_excel(workbook, sheet_name="links", startrow=2, startcol=1)
    else:
        getattr(table, f"to_{suffix}")(path)
    assert links_of(read_graph(path)) == {("7", "007"): 0.1, ("8", "NA"): 2}


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize("header", [[], ["from", "to"]])
def test_labels_survive(write, separator, header):
    labels = [
        "NA",
        "null",
        "007",
        "7",
        "720575940638875637",
        "720575940638875638",
        "%C3%81x",
        "1e3",
    ]
    rows = [header, *zip(labels, labels[1:] + labels[:1], strict=True)]
    graph = read_graph(write("\n".join(map(separator.join, rows))))
    assert graph.labels.tolist() == labels
    assert graph.link_count == len(labels)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (
            "New York,Los Angeles\nSan Jose,New York",
            {},
            ["New York>Los Angeles", "San Jose>New York"],
        ),
        ("gi|1 gi|2\ngi|2 gi|3", {}, ["gi|1>gi|2", "gi|2>gi|3"]),
        ("(0,1) (0,2)\n(0,2) (1,1)", {}, ["(0,1)>(0,2)", "(0,2)>(1,1)"]),
        ('"a b" c\nc "d e"', {}, ["a b>c", "c>d e"]),
        ('"Al" Y\tb\nb\tc', {}, ['"Al" Y>b', "b>c"]),
        ("#one,#two\n#two,x", {}, ["#one>#two", "#two>x"]),
        ("#one,x\ny,x", {"comment": ""}, ["#one>x", "y>x"]),
        ("1 2\n#2 3\n3 1", {}, ["1>2", "3>1"]),
        ("from to\nto be\nbe from", {}, ["from>to", "to>be", "be>from"]),
        ("node1,node2\nnode3,node4", {}, ["node1>node2", "node3>node4"]),
        ('"V1" "V2"\n"1" 5 6\n"2" 6 7', {}, ["5>6", "6>7"]),
        ('"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",1,0,0', {}, ["1>2", "2>3", "3>1"]),
        (",0,1,2\n0,0,1,1\n1,1,2,1\n2,2,0,1\n3,2,1,1", {}, ["0>1", "1>2", "2>0", "2>1"]),
        ("1,2.0\n2,1.0", {"merge_spellings": True}, ["1>2.0", "2.0>1"]),
        ("u,v\nx,y", {"header": True}, ["x>y"]),
        ("1 2 {}\n2 3 {}", {}, ["1>2", "2>3"]),
        ("a,b,-4\nb,c,x", {"weight": False}, ["a>b", "b>c"]),
        ("9,a,5,b\n9,b,5,c", {"source": 4, "target": 2}, ["b>a", "c>b"]),
        ("x,y,time\na,b,4", {"source": "Y", "target": "x"}, ["b>a"]),
        ("é,b".encode("cp1252"), {"encoding": "cp1252"}, ["é>b"]),
        ("% sym unweighted\n1 2\n3 3", {}, ["1>2", "2>1", "3>3"]),
        ("% sym unweighted\n1 2", {"directed": True}, ["1>2"]),
        ("% bip unweighted\n1 1", {}, ["left:1>right:1", "right:1>left:1"]),
        ("# Undirected graph: x\n1 2\n2 1", {}, ["1>2", "2>1"]),
        ("Source,Target,Type\na,b,Undirected\nb,c,Directed", {}, ["a>b", "b>a", "b>c"]),
        ("a,B\nb,A", {"merge_spellings": True}, ["a>B", "B>a"]),
    ],
)
def test_what_is_a_link(write, text, options, expected):
    links = links_of(read_graph(write(text), **options))
    assert links == {tuple(pair.split(">")): 1 for pair in expected}


@pytest.mark.parametrize(
    ("text", "name", "labels", "links"),
    [
        ("4\n2\n3 1\n1 2\n", "net.txt", "1234", ["31", "12"]),
        ("3\n0\n", "net.txt", "123", []),
        ("4 4 2\n2 0 1\n0 1 1\n", "net.smat", "0123", ["20", "01"]),
        ("4 4 2\n2 0 1\n0 1 1\n", "net.txt", "0123", ["20", "01"]),
        ("4 4 1\n2 0 1\n0 4 1\n", "loop.txt", "420", ["44", "20", "04"]),
        ("% asym unweighted\n% 1 3 3\n3 1\n", "out.x", "312", ["31"]),
    ],
)
def test_counts_are_no_link_and_declared_nodes_stay(write, text, name, labels, links):
    graph = read_graph(write(text, name))
    assert graph.labels.tolist() == list(labels)
    assert links_of(graph) == {tuple(link): 1 for link in links}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no links"),
        ("source,target\n", "holds no links"),
        ("# note\n\na,b,1\nb,c,x\n", "line 4: the weight 'x' is not a number"),
        ("a,b,1\nb,c,-2\n", "line 2: the weight is -2"),
        ("a,b,1\nb,c,nan\n", "line 2: the weight is nan"),
        ("a b 1\nb c\nc a 1\n", "line 2: the weight is missing"),
        ("x y\nb c 1\nc a 1\n", "line 1: the weight is missing"),
        ("a,b,x\nb,c,1\nc,a,1\n", "line 1: the weight 'x'"),
        ("1 2\n2\n3 1\n", "line 2: the source or the target is missing"),
        ("1\n2 3\n3 1\n", "line 1: the source or the target is missing"),
        ("1 2\n" * 500 + "1 2 3\n", "line 501: 3 fields"),
        ("target,weight\na,1\n", "line 1: a link needs two columns"),
        ('from,to,note\na,b,"x\nb,c,y\n', "line 2: a quotation mark"),
        ("a;b;1,200\nb;c;3\n", "line 1: '1,200' may mean 1200 or 1.2"),
        ("a,b\n#c,d\n", "line 2: '#c,d' may be a comment"),
        ("a pp b\nb pp c\n", "column 3 holds 'b'"),
        ("1 2 1217567877\n2 3 1217573801\n3 1 1217606247\n", "may hold times"),
        ("from,to,km,hours\na,b,1,2\n", "set weight to one of"),
        ("from,to,to\na,b,c\n", "two columns are named 'to'"),
        (
            "bee,flower\n" + "".join(f"x{i},x{i + 1}\n" for i in range(40)),
            "set header to true or false",
        ),
        ("0,2,0,0\n0,0,1,0\n3,0,0,4\n0,0,0,0\n", "matrix without labels"),
        ("1e+05,2\n2,100000\n", "may be one node"),
        ("0.5 0.5\n0.2 0.8\n", "matrix without labels"),
        ("x,y,z\n0,2,0\n0,0,1\n3,0,0\n", "matrix without labels"),
        ("winner,loser,0\na,b,3\nb,c,1\n", "set header to true or false"),
        ("a,b,$5\nb,c,€2\n", "line 2: the weights mix the currencies"),
        ("digraph G {\n a -> b\n}", "DOT"),
        ("node,pagerank,cheirank,K,K_star,K2\na,1,1,1,1,1\n", "table of ranks"),
        ("a\nb\nc\n", "is the separator right"),
        ("a 2\nb {}\n", "line 1: a node and its number of links"),
        (",x,y,z\na,0,1,1\nb,1,0,0\nc,1,1,0\n", "looks like a matrix"),
        (",a,b\na,0,1\nb,1,0\na,1,1\n", "line 4: a second row is labelled 'a'"),
        ("pre,post\n7.20576E+17,5\n", "line 2: a spreadsheet has rounded"),
        ("3\n3\n1 2\n2 3\n", "line 2: 3 links are declared; 2 follow"),
        ("3\n2\n1 2\n2 4\n", "line 4: ids must be whole numbers from 1 to 3"),
        ("999999999999\n1\n1 2\n", "limit is 100,000,000"),
        (b"a,b\n\xe9,b\n", "line 2: this is not utf-8"),
        (gzip.compress(CLEAN.encode())[:-9], "damaged or cut short"),
        (zipped(one=CLEAN, two=CLEAN), "holds 2 files"),
    ],
    ids=lambda value: str(value)[:25] if isinstance(value, str) else "bytes",
)
def test_bad_or_ambiguous_files_name_the_cause(write, text, message):
    with pytest.raises(InputError, match=rf"input\.txt.*{message}"):
        read_graph(write(text))


def test_content_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit"):
        read_graph(write(gzip.compress(b"1 2\n" * 1000)))


@pytest.mark.parametrize(
    ("name", "options", "nodes", "links", "leader", "score"),
    [
        ("wiki-Vote.txt", {}, 7115, 103689, "4037", 0.00460717),
        ("wikispeedia-links.tsv", {}, 4589, 119879, "United_States", 0.00956642),
        ("openflights-routes.dat", {"source": 3, "target": 5}, 3425, 37595, "ATL", 0.00931168),
        ("foodweb-baydry.konect", {}, 128, 2137, "57", 0.25286791),
        ("wb-cs.stanford.smat", {}, 9914, 36854, "2263", 0.00749000),
        ("regomax-testnet.txt", {}, 500, 14790, "390", 0.01113259),
    ],
)
def test_real_edge_lists(real_data, name, options, nodes, links, leader, score):
    graph = read_graph(real_data / "graphs" / name, **options)
    assert (graph.node_count, graph.link_count) == (nodes, links)
    assert pagerank(graph).top(1).to_dict() == pytest.approx({leader: score}, abs=6e-9)
