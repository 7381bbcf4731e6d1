# From this folder: conda env create -f environment.yml, conda activate bitlab, bitlab start
name: bitlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numpy>=2.0
  - pillow>=10.4
  - platformdirs>=4
  - psutil>=6.0
  - pygments>=2.18
  - tqdm>=4.66
  - z3-solver>=4.13
  - zstandard>=0.23
  # For the tests.
  - hypothesis
  - lupa
  - ml_dtypes
  - nbval
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - playwright # conda-forge's package of this name is not the Python one
      - -e .
