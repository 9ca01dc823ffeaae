"""Writes invented recordings, and what wfdb, pyedflib, pydicom, Pillow and NumPy read from them.

Needs imagecodecs too. Every header that can name a patient names SECRET, for the tests to look for.
"""

import io
import json
from pathlib import Path

import imagecodecs
import numpy as np
import pydicom
import pyedflib
import wfdb
from PIL import Image, ImageOps
from pydicom import Dataset, uid
from pydicom.encaps import encapsulate
from pydicom.pixels import apply_color_lut, apply_modality_lut, apply_voi_lut
from pydicom.waveforms import multiplex_array
from scipy.io import savemat

OUT = Path(__file__).parents[2] / "fixtures/networks/recordings"
SECRET = "Zzyzx"
rng = np.random.default_rng(1)
cases = []


def flat(values):
    return [None if np.isnan(it) else float(f"{it:.8g}") for it in np.asarray(values, float).ravel()]


def expect(files, recordings, tolerance=0):
    cases.append({"files": [str(it) for it in files], "recordings": recordings, "tolerance": tolerance})


def signal(names, units, rates, columns, marks=()):
    channels = zip(names, units, rates, columns, strict=True)
    channels = [{"name": n, "unit": u, "hz": float(r), "samples": flat(c)} for n, u, r, c in channels]
    return {"channels": channels, "marks": list(marks)}


def image(pixels, white=None, shown=None):
    shape = [*pixels.shape, 1][:3]
    shown = pixels / white if white else shown
    return {"image": shape, "values": flat(pixels), "shown": None if shown is None else flat(shown)}


def from_wfdb(path, marks=()):
    record = wfdb.rdrecord(str(path), smooth_frames=False)
    rates = [record.fs * count for count in record.samps_per_frame]
    return [signal(record.sig_name, record.units, rates, record.e_p_signal, marks)]


def from_edf(path, marks=()):
    with pyedflib.EdfReader(str(path)) as edf:
        every = range(edf.signals_in_file)
        units = [edf.getPhysicalDimension(i) for i in every]
        columns = [edf.readSignal(i) for i in every]
        return [signal(edf.getSignalLabels(), units, edf.getSampleFrequencies(), columns, marks)]


def from_dicom(path):
    data = pydicom.dcmread(path, force=True)
    frames = data.pixel_array if int(data.get("NumberOfFrames", 1)) > 1 else [data.pixel_array]
    images = []
    for frame in frames:
        if data.PhotometricInterpretation == "PALETTE COLOR":
            images.append(image(apply_color_lut(frame, data)))
            continue
        values, shown = apply_modality_lut(frame, data), None
        if "VOILUTSequence" in data:
            shown = apply_voi_lut(values, data) / (2 ** data.VOILUTSequence[0].LUTDescriptor[2] - 1)
        elif "WindowCenter" in data and frame.ndim == 2:
            black, white = apply_voi_lut(np.array([-1e9, 1e9]), data)
            shown = (apply_voi_lut(values, data) - black) / (white - black)
        if data.PhotometricInterpretation == "MONOCHROME1":
            shown = 1 - (values / (2**data.BitsStored - 1) if shown is None else shown)
        images.append(image(values, shown=shown))
    return images


def pack(code, digital):
    """The bytes of WFDB's formats, several of which wfdb reads but does not write."""
    if code == 212:
        a, b = (np.pad(digital.ravel(), (0, digital.size % 2)) & 0xFFF).reshape(-1, 2).T
        packed = np.stack([a & 255, a >> 8 | b >> 8 << 4, b & 255], 1).astype("u1").tobytes()
        return packed[: (3 * digital.size + 1) // 2]
    if code == 24:
        return digital.astype("<i4").view("u1").reshape(-1, 4)[:, :3].tobytes()
    shift, kind = {8: (0, "i1"), 16: (0, "<i2"), 32: (0, "<i4"), 61: (0, ">i2"), 80: (128, "u1"), 160: (32768, "<u2")}[
        code
    ]
    return (digital + shift).astype(kind).tobytes()


def write_wfdb():
    def header(name, lines, frames=11):
        text = "\n".join([f"{name} {len(lines)} 250 {frames} 10:11:12 03/04/1999", *lines, f"# Name: {SECRET}"])
        (OUT / f"{name}.hea").write_text(text + "\n")

    for code, bits in {8: 8, 16: 16, 24: 24, 32: 32, 61: 16, 80: 8, 160: 16, 212: 12}.items():
        name, half = f"format{code}", 2 ** (bits - 1)
        digital = rng.integers(1 - half, half, (11, 3))
        if code == 8:
            digital[0] = 0
        else:
            digital[4, 1] = -half
        (OUT / f"{name}.dat").write_bytes(pack(code, digital))
        rest = [f"200(7)/mV {bits} 0 5 0 0 I", f"1.5e+03/uV {bits} 12 -9 0 0 lead II", f"-40 {bits} 0 0 0 0 V1"]
        header(name, [f"{name}.dat {code} {line}" for line in rest])
        expect([f"{name}.hea", f"{name}.dat"], from_wfdb(OUT / name))

    (OUT / "mixed.dat").write_bytes(b"prolog" + pack(16, rng.integers(-900, 900, (11, 4))))
    (OUT / "mixed.xyz").write_bytes(pack(212, rng.integers(-900, 900, (11, 2))))
    header(
        "mixed",
        [
            "mixed.dat 16x3+6 100/mV 12 0 0 0 0 II",
            "mixed.dat 16+6 10/mmHg 12 0 0 0 0 ABP",
            "mixed.xyz 212 100/mV 12 0 0 0 0 vx",
            "mixed.xyz 212:2 100/mV 12 0 0 0 0 vy",
        ],
    )
    expect(["mixed.xyz", "mixed.hea", "mixed.dat"], from_wfdb(OUT / "mixed"))

    savemat(OUT / "matlab.mat", {"val": rng.integers(-900, 900, (2, 11)).astype("i2")}, format="4")
    header("matlab", [f"matlab.mat 16x1+24 1000.0(0)/mV 16 0 0 0 0 {lead}" for lead in ["I", "II"]])
    expect(["matlab.hea", "matlab.mat"], from_wfdb(OUT / "matlab"))

    where = {"write_dir": str(OUT), "fs": 10}
    wfdb.wrsamp(
        "marked", units=["mV"] * 2, sig_name=["I", "II"], p_signal=rng.normal(size=(40, 2)), fmt=["16"] * 2, **where
    )
    wfdb.wrann("marked", "ii", np.array([2, 3, 5, 8, 9, 11, 20, 22, 25]), list("(p)(N)(t)"), **where)
    notes = ["(AFIB", "", SECRET, "(N", ""]
    wfdb.wrann("marked", "atr", np.array([1, 7, 9, 30, 70000]), list('+V"+N'), aux_note=notes, **where)
    marks = [
        [1, 0.2, 0.5, "P"],
        [1, 0.8, 1.1, "QRS"],
        [1, 2, 2.5, "T"],
        [None, 0.1, 3, "AFIB"],
        [None, 0.7, 0.7, "V"],
        [None, 0.9, 0.9, "note"],
        [None, 3, 4, "N"],
        [None, 7000, 7000, "N"],
    ]
    expect([f"marked.{it}" for it in ["hea", "dat", "ii", "atr"]], from_wfdb(OUT / "marked", marks))


def write_edf():
    kinds = {
        "plain.edf": pyedflib.FILETYPE_EDF,
        "plus.edf": pyedflib.FILETYPE_EDFPLUS,
        "plus.bdf": pyedflib.FILETYPE_BDFPLUS,
    }
    for name, kind in kinds.items():
        most = 2**23 if name.endswith("bdf") else 2**15
        common = {"digital_min": -most, "digital_max": most - 1, "transducer": SECRET, "prefilter": ""}
        with pyedflib.EdfWriter(str(OUT / name), 2, kind) as edf:
            edf.setSignalHeaders(
                [
                    {
                        "label": "ECG II",
                        "dimension": "uV",
                        "sample_frequency": 8,
                        "physical_min": -500,
                        "physical_max": 900,
                        **common,
                    },
                    {
                        "label": "Resp",
                        "dimension": "Ohm",
                        "sample_frequency": 2,
                        "physical_min": -3,
                        "physical_max": 3,
                        **common,
                    },
                ]
            )
            edf.setPatientName(SECRET)
            edf.setTechnician(SECRET)
            edf.setStartdatetime("03 Apr 1999 10:11:12")
            edf.writeSamples([rng.uniform(-500, 900, 24), rng.uniform(-3, 3, 6)])
            marks = []
            if name != "plain.edf":
                edf.writeAnnotation(0.5, 1.25, "Seizure")
                edf.writeAnnotation(2, -1, f"{SECRET} woke")
                marks = [[None, 0.5, 1.75, "seizure"], [None, 2, 2, "note"]]
        expect([name], from_edf(OUT / name, marks))

    # pyedflib reads no EDF+D, so the last record of the file above is moved two seconds on.
    moved = (OUT / "plus.edf").read_bytes().replace(b"EDF+C", b"EDF+D").replace(b"+2\x14\x14", b"+4\x14\x14")
    (OUT / "gaps.edf").write_bytes(moved)
    expected = from_edf(OUT / "plus.edf", marks)
    for channel in expected[0]["channels"]:
        count = int(2 * channel["hz"])
        channel["samples"][count:count] = [None] * count
    expect(["gaps.edf"], expected)


def write_aecg():
    digits = rng.integers(-400, 400, (3, 9))

    def sequences(*leads):
        time = (
            '<code code="TIME_ABSOLUTE"/><value><head value="19990403101112"/><increment value="4" unit="ms"/></value>'
        )
        scale = '<origin value="0.1" unit="mV"/><scale value="2.5" unit="uV"/>'
        parts = [
            f'<code code="MDC_ECG_LEAD_{name}"/><value>{scale}<digits>\n{" ".join(map(str, row))}</digits></value>'
            for name, row in leads
        ]
        parts = "\n".join(f"<component><sequence>{part}</sequence></component>" for part in [time, *parts])
        return f"<component><sequenceSet>\n{parts}\n</sequenceSet></component>\n"

    (OUT / "aecg.xml").write_text(
        f'<?xml version="1.0"?>\n<AnnotatedECG xmlns="urn:hl7-org:v3"><subject><name>{SECRET}</name></subject>\n'
        f'<component><series><code code="RHYTHM"/>{sequences(("I", digits[0]), ("AVR", digits[1]))}{sequences(("V1", digits[2]))}'
        f'<derivation><derivedSeries><code code="REPRESENTATIVE_BEAT"/>{sequences(("I", digits[2]))}</derivedSeries></derivation>'
        "</series></component></AnnotatedECG>\n"
    )
    expect(["aecg.xml"], [signal(["I", "aVR", "V1"], ["uV"] * 3, [250] * 3, 100 + 2.5 * digits)])


def item(**elements):
    data = Dataset()
    data.update(elements)
    return data


def save_dicom(name, data, syntax):
    data.update(
        {
            "PatientName": SECRET,
            "PatientID": SECRET,
            "SOPInstanceUID": "1.2.3",
            "SOPClassUID": uid.SecondaryCaptureImageStorage,
        }
    )
    data.OtherPatientIDsSequence = [item(PatientID=SECRET)]
    data["OtherPatientIDsSequence"].is_undefined_length = True
    data.OtherPatientIDsSequence[0].is_undefined_length_sequence_item = True
    data.file_meta = pydicom.FileMetaDataset(item(TransferSyntaxUID=syntax))
    pydicom.dcmwrite(OUT / name, data, enforce_file_format=True)


def smooth(height, width):
    y, x = np.mgrid[:height, :width]
    return np.stack([40 + 9 * x, 200 - 7 * y, 128 + 60 * np.sin((x + y) / 4)], -1).astype("u1")


def write_dicom_images():
    def write(
        name, pixels, photometric="MONOCHROME2", syntax=uid.ExplicitVRLittleEndian, encode=None, tolerance=0, **more
    ):
        samples = 3 if photometric.startswith(("RGB", "YBR")) else 1
        frames = pixels.reshape(-1, *pixels.shape[-3 if samples == 3 else -2 :])
        bits = more.pop("BitsStored", 8 * pixels.itemsize)
        data = item(
            Rows=frames.shape[1],
            Columns=frames.shape[2],
            SamplesPerPixel=samples,
            NumberOfFrames=len(frames),
            PhotometricInterpretation=photometric,
            BitsAllocated=8 * pixels.itemsize,
            BitsStored=bits,
            HighBit=bits - 1,
            PixelRepresentation=int(pixels.dtype.kind == "i"),
            PlanarConfiguration=0,
            PixelData=pixels.tobytes(),
        )
        data.update(more)
        if syntax == uid.RLELossless:
            data.file_meta = pydicom.FileMetaDataset(item(TransferSyntaxUID=uid.ExplicitVRLittleEndian))
            data.compress(syntax, encoding_plugin="pydicom")
        if encode:
            data.PixelData = encapsulate(
                [bytes(encode(frame)) for frame in frames], fragments_per_frame=2, has_bot=False
            )
        save_dicom(f"{name}.dcm", data, syntax)
        is_lossless = syntax in (uid.JPEGLosslessSV1, uid.JPEGLossless)
        expect(
            [f"{name}.dcm"], [image(it) for it in frames] if is_lossless else from_dicom(OUT / f"{name}.dcm"), tolerance
        )

    def table(first, entries):
        lut = item()
        lut.add_new("LUTDescriptor", "US", [len(entries), first, 16])
        lut.add_new("LUTData", "OW", entries.astype("<u2").tobytes())
        return [lut]

    def jpeg(frame, **options):
        Image.fromarray(frame).save(buffer := io.BytesIO(), "JPEG", quality=95, **options)
        return buffer.getvalue()

    deep = rng.integers(0, 4096, (5, 7)).astype("<u2")
    signed = rng.integers(-2048, 2048, (2, 5, 7)).astype("<i2")
    colour = rng.integers(0, 256, (5, 6, 3)).astype("u1")
    window = {"WindowCenter": [40, 500], "WindowWidth": [1400, 2000], "RescaleSlope": 1.5, "RescaleIntercept": -1024}
    write("implicit", signed, syntax=uid.ImplicitVRLittleEndian, BitsStored=12, **window)
    write("big-endian", signed.astype(">i2"), syntax=uid.ExplicitVRBigEndian, VOILUTFunction="SIGMOID", **window)
    write("deflated", deep, syntax=uid.DeflatedExplicitVRLittleEndian, VOILUTFunction="LINEAR_EXACT", **window)
    write("inverted", deep | 0x4000, "MONOCHROME1", BitsStored=12)
    write("voi-table", deep, "MONOCHROME1", VOILUTSequence=table(2000, rng.integers(0, 65536, 900)))
    write("modality-table", deep, ModalityLUTSequence=table(1500, rng.integers(0, 65536, 900)))
    write("planar", colour, "RGB", PlanarConfiguration=1)
    write("ybr", colour, "YBR_FULL")
    write("ybr-halved", colour, "YBR_FULL_422", PixelData=colour.tobytes()[:60])
    palette = {f"{it}PaletteColorLookupTableDescriptor": [200, 20, 16] for it in ["Red", "Green", "Blue"]}
    palette |= {f"{it}PaletteColorLookupTableData": rng.bytes(400) for it in ["Red", "Green", "Blue"]}
    write("palette", colour[..., 0].copy(), "PALETTE COLOR", **palette)
    write("rle", signed // 600, syntax=uid.RLELossless)
    write("rle-colour", colour // 100, "RGB", uid.RLELossless)
    write("baseline", smooth(12, 18), "YBR_FULL_422", uid.JPEGBaseline8Bit, lambda it: jpeg(it, subsampling=1), 3)
    write("baseline-rgb", smooth(12, 18), "RGB", uid.JPEGBaseline8Bit, lambda it: jpeg(it, keep_rgb=True), 1)
    for predictor in range(1, 8):

        def lossless(frame, predictor=predictor):
            return imagecodecs.jpeg8_encode(frame.view("u2"), lossless=True, predictor=predictor, bitspersample=16)

        write(f"lossless{predictor}", signed, syntax=uid.JPEGLossless, encode=lossless)
    write(
        "lossless-12",
        deep,
        syntax=uid.JPEGLosslessSV1,
        BitsStored=12,
        encode=lambda it: imagecodecs.jpeg8_encode(it, lossless=True, predictor=1, bitspersample=12),
    )
    for name, pixels, photometric in [("j2k", signed, "MONOCHROME2"), ("j2k-colour", colour, "YBR_RCT")]:
        write(
            name,
            pixels,
            photometric,
            uid.JPEG2000Lossless,
            lambda it: imagecodecs.jpeg2k_encode(it, codecformat="j2k", reversible=True),
        )

    groups = [item(PixelValueTransformationSequence=[item(RescaleSlope=it, RescaleIntercept=5)]) for it in [2, 3]]
    shared = [item(FrameVOILUTSequence=[item(WindowCenter=0, WindowWidth=2000, VOILUTFunction="LINEAR_EXACT")])]
    write("enhanced", signed, PerFrameFunctionalGroupsSequence=groups, SharedFunctionalGroupsSequence=shared)
    cases[-1]["recordings"] = [image(it, shown=np.clip(it / 2000 + 0.5, 0, 1)) for it in signed * [[[2]], [[3]]] + 5]


def write_dicom_waveform():
    def channel(code, meaning):
        source = item(CodeValue=code, CodingSchemeDesignator="SCPECG", CodeMeaning=meaning)
        return item(
            ChannelSourceSequence=[source],
            ChannelSensitivity=1.25,
            ChannelSensitivityCorrectionFactor=0.9,
            ChannelBaseline=30,
            ChannelSensitivityUnitsSequence=[item(CodeValue="uV")],
        )

    def group(originality):
        channels = [channel("5.6.3-9-1", "Ableitung 1"), channel("5.6.3-9-64", "?"), channel("5.6.3-9-11", "V4R")]
        return item(
            WaveformOriginality=originality,
            NumberOfWaveformChannels=3,
            NumberOfWaveformSamples=9,
            SamplingFrequency=500,
            ChannelDefinitionSequence=channels,
            WaveformBitsAllocated=16,
            WaveformSampleInterpretation="SS",
            WaveformData=rng.integers(-900, 900, 27).astype("<i2").tobytes(),
        )

    save_dicom("waveform.dcm", item(WaveformSequence=[group("ORIGINAL"), group("DERIVED")]), uid.ImplicitVRLittleEndian)
    columns = multiplex_array(pydicom.dcmread(OUT / "waveform.dcm"), 0, as_raw=False).T
    expect(["waveform.dcm"], [signal(["I", "aVF", "V4R"], ["uV"] * 3, [500] * 3, columns)])


def write_rasters():
    def write(name, picture, mode, white=255, tolerance=0, **options):
        picture.save(OUT / name, **options)
        upright = ImageOps.exif_transpose(Image.open(OUT / name))
        expect([name], [image(np.asarray(upright.convert(mode) if mode else upright), white)], tolerance)

    noise = Image.fromarray(rng.integers(0, 256, (5, 7, 3)).astype("u1"))
    write("bits1.png", noise.convert("1"), "L")
    write("bits8.png", noise.convert("L"), "L")
    write("bits16.png", Image.fromarray(rng.integers(0, 65536, (5, 7)).astype("u2")), None, 65535)
    write("palette2.png", noise.quantize(4), "RGB", bits=2)
    write("palette4.png", noise.quantize(16), "RGB", bits=4)
    write("opaque.png", noise.convert("RGBA"), "RGB")
    write("opaque-grey.png", noise.convert("LA"), "L")
    write("transparent.png", Image.merge("RGBA", [*noise.split(), noise.convert("L")]), "RGB")
    colours = rng.integers(0, 65536, (5, 7, 3)).astype("u2")
    (OUT / "colour16.png").write_bytes(imagecodecs.png_encode(colours))
    expect(["colour16.png"], [image(colours, 65535)])

    photograph = Image.fromarray(smooth(12, 18))
    write("colour.jpg", photograph, "RGB", tolerance=3, comment=SECRET)
    write("progressive.jpg", photograph, "RGB", tolerance=3, progressive=True, subsampling=0)
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif.endian = "<>"[orientation % 2]
        exif.update({0x010E: SECRET, 0x0112: orientation})
        write(f"turned{orientation}.jpg", noise.convert("L"), "L", tolerance=1, exif=exif)
    write("turned.png", noise, "RGB", exif=exif)
    photograph.convert("CMYK").save(OUT / "refused-cmyk.jpg")
    noise.save(OUT / "refused.tif")


def write_arrays():
    def prepared(array):
        return {"shape": array.shape, "values": flat(array)}

    values = rng.uniform(-100, 100, (2, 3, 4))
    kinds = ["?", "i1", "u1", "<i2", ">u2", ">i4", "<u4", "<i8", ">u8", "<f2", ">f4", "<f8"]
    arrays = {f"a{i}": (abs(values) if "u" in it else values).astype(it) for i, it in enumerate(kinds)}
    arrays["small"] = np.array([6e-8, -3e-5, np.nan], "f2")
    np.savez_compressed(OUT / "arrays.npz", **arrays)
    expect(["arrays.npz"], [prepared(it) for it in arrays.values()])
    np.save(OUT / "fortran.npy", np.asfortranarray(values))
    with open(OUT / "version2.npy", "wb") as file:
        np.lib.format.write_array(file, values, (2, 0))
    expect(["fortran.npy", "version2.npy"], [prepared(values)] * 2)
    np.save(OUT / "refused-pickle.npy", np.array([{}, []], object))


if __name__ == "__main__":
    OUT.mkdir(parents=True, exist_ok=True)
    for write in [
        write_wfdb,
        write_edf,
        write_aecg,
        write_dicom_images,
        write_dicom_waveform,
        write_rasters,
        write_arrays,
    ]:
        write()
    lines = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    (OUT / "expected.json").write_text(f"[\n{lines}\n]\n")
