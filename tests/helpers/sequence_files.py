"""The same records in every format, and as people save them."""

import bz2
import gzip
import io
import lzma
import struct

import numpy as np
from Bio import SeqIO, bgzf
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord

from helpers.sequences import FASTA, RECORDS


def written(format):
    notes = {"annotations": {"molecule_type": "DNA"}}
    records = [
        SeqRecord(Seq(s), f"r{i}", letter_annotations={"phred_quality": [31] * len(s)}, **notes)
        for i, s in enumerate(RECORDS)
    ]
    SeqIO.write(records, text := io.StringIO(), format)
    return text.getvalue()


def two_bit(version=0, order="<"):
    """UCSC's format, from its specification."""
    index, bodies, offset = b"", b"", 16 + (6 + 4 * version) * len(RECORDS)
    for number, letters in enumerate(RECORDS):
        gaps = [i for i, letter in enumerate(letters) if letter not in "ACGT"]
        codes = np.array(
            [max("TCAG".find(letter), 0) for letter in letters + "T" * (-len(letters) % 4)]
        )
        fields = [len(letters), len(gaps), *gaps, *[1] * len(gaps), 0, 0]
        index += b"\1%d" % number + struct.pack(order + "IQ"[version], offset + len(bodies))
        bodies += struct.pack(f"{order}{len(fields)}I", *fields) + bytes(
            (codes.reshape(-1, 4) @ [64, 16, 4, 1]).tolist()
        )
    return struct.pack(f"{order}4I", 0x1A412743, version, len(RECORDS), 0) + index + bodies


def bgzipped(text=FASTA):
    writer = bgzf.BgzfWriter(fileobj=(stream := io.BytesIO()))
    writer.write(text.encode())
    writer.flush()
    return stream.getvalue()


FORMS = {
    "wrapped": written("fasta"),
    "crlf and blank lines": written("fasta").replace("\n", " \r\n\r\n"),
    "cr": written("fasta").replace("\n", "\r"),
    "lower case rna": FASTA.lower().replace("t", "u"),
    "no line ends between records": FASTA.replace("\n>", ">").rstrip(),
    "title and comment": "\ufeffSequences of project 1\n;note\n" + FASTA,
    "no first header": FASTA.split("\n", 1)[1],
    "utf-16": FASTA.encode("utf-16"),
    "gzip members": gzip.compress(FASTA[:99].encode()) + gzip.compress(FASTA[99:].encode()),
    "bgzip": bgzipped() + bgzf._bgzf_eof,
    "bgzip, then gzip": bgzipped(FASTA[:99]) + bgzf._bgzf_eof + gzip.compress(FASTA[99:].encode()),
    "gzip, then bgzip": gzip.compress(FASTA[:99].encode()) + bgzipped(FASTA[99:]) + bgzf._bgzf_eof,
    "2bit version 1": two_bit(1),
    "big-endian 2bit version 1": two_bit(1, ">"),
    "bz2": bz2.compress(FASTA.encode()),
    "xz 2bit": lzma.compress(two_bit()),
    "fastq": written("fastq"),
    "fastq with trailing spaces": written("fastq").replace("\n", "  \n"),
    "genbank": written("genbank").replace("\n", "\r\n"),
    "embl": gzip.compress(written("embl").encode()),
}
