"""Figures for print. Each picture builds a scene, which any of the formats can then hold."""

from docsim_xml.output.figures.dendrogram import draw_dendrogram
from docsim_xml.output.figures.dot import to_dot
from docsim_xml.output.figures.figure import SUFFIXES, Figure
from docsim_xml.output.figures.heatmap import draw_heatmap
from docsim_xml.output.figures.links import link_styles
from docsim_xml.output.figures.map_picture import draw_map
from docsim_xml.output.figures.ranking import draw_ranking
from docsim_xml.output.figures.scores import draw_scores
from docsim_xml.output.figures.similarity_map import SimilarityMap, build_map, check_size
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.subject import Subject

__all__ = [
    "SUFFIXES",
    "Figure",
    "SimilarityMap",
    "Style",
    "Subject",
    "build_map",
    "check_size",
    "draw_dendrogram",
    "draw_heatmap",
    "draw_map",
    "draw_ranking",
    "draw_scores",
    "link_styles",
    "to_dot",
]
