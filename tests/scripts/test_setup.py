"""Runs a temporary copy of scripts/build.sh, with a mock driver and only mock tools on PATH."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE_DIRECTORY = Path(__file__).resolve().parents[2]
UTILITIES = [
    "awk",
    "bash",
    "cat",
    "cp",
    "dirname",
    "grep",
    "mkdir",
    "nproc",
    "sed",
    "sort",
    "tr",
    "xargs",
    "echo",
]
FETCHED_GCC = "repository/.deps/gcc-{}/bin/x86_64-conda-linux-gnu-g++"


class Machine:
    def __init__(self, test, gpus="", driver=13000, gcc=13, cuda=None, processor="x86_64", tools=()):
        self.root = Path(tempfile.mkdtemp())
        test.addCleanup(shutil.rmtree, self.root)
        for directory in ("scripts", "cmake"):
            shutil.copytree(SOURCE_DIRECTORY / directory, self.root / "repository" / directory)
        binaries = self.root / "bin"
        binaries.mkdir()
        for name in UTILITIES:
            (binaries / name).symlink_to(shutil.which(name))
        versions = {
            "cmake": "4.4.4",
            "micromamba": 2,
            "npm": 11,
            "uname": processor,
            "c++": gcc,
            "nvcc": cuda,
        }
        for name, version in {**versions, **dict(tools)}.items():
            if version:
                shutil.copy(SOURCE_DIRECTORY / "tests/scripts/mock/tool.sh", binaries / name)
                (binaries / f"{name}.version").write_text(str(version))
        self.environment = {
            "PATH": str(binaries),
            "CUDA_HOME": str(self.root),
            "DEVICE_QUERY": os.environ["DEVICE_QUERY"],
            "LD_LIBRARY_PATH": os.environ["MOCK_DRIVER_DIRECTORY"],
            "MOCK_DRIVER_VERSION": str(driver),
            "MOCK_GPUS": gpus,
            "MOCK_LOG": str(self.root / "log"),
        }

    def build(self, action="build", **variables):
        log = self.root / "log"
        log.write_text("")
        command = [self.root / "repository/scripts/build.sh", action]
        process = subprocess.run(
            command, env={**self.environment, **variables}, capture_output=True, text=True
        )
        self.status, self.errors = process.returncode, process.stderr
        calls = [line.split() for line in log.read_text().replace(f"{self.root}/", "").splitlines()]
        self.packages = {call[1]: call[2:] for call in calls if call[0] == "fetch"}
        self.fetched_tools = [name for name in self.packages if name.startswith(("gcc-", "cuda-"))]
        configuration = next((call[1:] for call in calls if call[0] == "configure"), [])
        self.compilers, self.cmake_options = configuration[:3], configuration[3:]
        return self


class SetupTest(unittest.TestCase):
    def assert_rejected(self, machine, message):
        self.assertEqual((machine.status, machine.compilers), (1, []))
        self.assertIn(message, machine.errors)

    def test_one_installed_compiler_serves_both_languages(self):
        machine = Machine(self, gpus="90", cuda="13.0").build(MOCK_OFFLINE="1")
        self.assertEqual((machine.status, machine.compilers), (0, ["bin/c++", "bin/nvcc", "bin/c++"]))
        self.assertEqual(machine.build().fetched_tools, [])

    def test_versioned_compiler_replaces_an_old_default(self):
        machine = Machine(self, gcc=11, cuda="12.6", tools={"g++-13": 13}).build()
        self.assertEqual(machine.compilers, ["bin/g++-13", "bin/nvcc", "bin/g++-13"])

    def test_gcc_16_needs_an_older_host_compiler(self):
        machine = Machine(self, gcc=16, cuda="13.0").build()
        self.assertEqual(machine.compilers, ["bin/c++", "bin/nvcc", FETCHED_GCC.format("13.4")])

    def test_fetched_compiler_is_gcc_16_with_a_fetched_host_compiler(self):
        machine = Machine(self, gcc=12, cuda="13.0").build()
        self.assertEqual(
            machine.compilers, [FETCHED_GCC.format("16.2"), "bin/nvcc", FETCHED_GCC.format("13.4")]
        )

    def test_toolkit_selection(self):
        # An A100's MIG slice reports the same architecture as the whole GPU.
        for name, gpus, driver, installed, expected in [
            ("GTX 1060", "61", 13000, "13.0", ["cuda-12.9"]),
            ("GTX 1060", "61", 12020, "12.6", []),
            ("T4, toolkit too old", "75", 13000, "12.4", ["cuda-13.0"]),
            ("T4, toolkit newer than the driver", "75", 12040, "13.0", ["cuda-12.9"]),
            ("RTX 3060, no toolkit", "86", 13010, None, ["cuda-13.0"]),
            ("RTX 3060 and GTX 1060", "86 61", 13000, "13.0", ["cuda-12.9"]),
            ("A100 or its MIG slice", "80", 12020, "12.6", []),
            ("RTX 5090", "120", 13000, "12.6", ["cuda-13.0"]),
            ("no driver", "", 0, "13.0", []),
        ]:
            with self.subTest(name):
                machine = Machine(self, gpus, driver, cuda=installed).build(CUDA_VISIBLE_DEVICES="")
                self.assertEqual((machine.status, machine.fetched_tools), (0, expected), machine.errors)

    def test_offline_machine_keeps_a_toolkit_older_than_its_gpu(self):
        machine = Machine(self, gpus="120", cuda="12.6").build(MOCK_OFFLINE="1")
        self.assertEqual(machine.compilers, ["bin/c++", "bin/nvcc", "bin/c++"])
        self.assert_rejected(machine.build(MOCK_OFFLINE="1", ARCH="sm_120"), "does not support sm_120")

    def test_arm_variant(self):
        for name, gpus, variant in [("Jetson Orin", "87", "tegra"), ("GH200", "90", "sbsa")]:
            with self.subTest(name):
                machine = Machine(self, gpus, driver=12060, processor="aarch64").build()
                self.assertIn(f"arm-variant=*={variant}", machine.packages["cuda-12.9"])

    def test_cuda_11_driver_is_rejected_unless_building_for_another_machine(self):
        machine = Machine(self, gpus="75", driver=11040, cuda="12.6")
        self.assert_rejected(machine.build(), "supports CUDA 11.4; expected 12.0")
        self.assert_rejected(machine.build("run", ARCH="sm_75"), "supports CUDA 11.4; expected 12.0")
        self.assertEqual(machine.build(ARCH="sm_90").status, 0)

    def test_maxwell_is_rejected(self):
        self.assert_rejected(Machine(self, gpus="52", cuda="12.6").build(), "sm_52 GPU; expected sm_60")

    def test_arch_is_passed_to_cmake(self):
        machine = Machine(self, cuda="13.0").build(ARCH="compute_75,sm_80-real sm_90")
        self.assertIn("-DCMAKE_CUDA_ARCHITECTURES=75-virtual;80-real;90", machine.cmake_options)

    def test_invalid_settings_are_rejected(self):
        machine = Machine(self, cuda="13.0")
        self.assert_rejected(machine.build(ARCH="sm_52"), "ARCH contains 'sm_52'")
        self.assert_rejected(machine.build(ARCH="hopper"), "ARCH contains 'hopper'")
        self.assert_rejected(machine.build(ARCH="sm_99"), "does not support sm_99; expected one of sm_75")
        self.assert_rejected(machine.build(CUDA="12.4"), "CUDA is '12.4'")
        self.assert_rejected(machine.build(GCC="9"), "GCC is '9'")

    def test_nvtx_is_fetched_only_if_the_toolkit_lacks_it(self):
        machine = Machine(self, cuda="12.6")
        self.assertNotIn("nvtx", machine.build().packages)
        self.assertIn("nvtx", machine.build(MOCK_NO_NVTX="1").packages)

    def test_only_a_changed_toolchain_discards_the_cmake_cache(self):
        machine = Machine(self, cuda="13.0").build()
        self.assertNotIn("--fresh", machine.build().cmake_options)
        self.assertIn("--fresh", machine.build(CUDA="13.2").cmake_options)


if __name__ == "__main__":
    unittest.main()
