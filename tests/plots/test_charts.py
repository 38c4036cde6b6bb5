import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from geoteach import plots


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_correlations_and_significance_agree_with_scipy(counties, method):
    pair = counties[["pct_black", "pct_bachelor", "county"]].copy()
    pair.loc[:40, "pct_black"] = np.nan
    known = pair.dropna()
    r, p = getattr(stats, f"{method}r")(known["pct_black"], known["pct_bachelor"])
    text = f"{r:.2f}".replace("-", "−")
    for alpha, expected in [(p * 1.001, text), (p * 0.999, f"({text})")]:
        ax = plots.correlation_matrix(pair, method=method, alpha=alpha)
        assert [cell.get_text() for cell in ax.texts] == [expected]


def test_each_correlation_sits_at_its_pair_of_labels(counties):
    rates = counties.filter(like="pct_")
    ax = plots.correlation_matrix(rates)
    assert len(ax.texts) == 15
    for cell in ax.texts:
        x, y = cell.get_position()
        names = ax.get_xticklabels()[x].get_text(), ax.get_yticklabels()[y].get_text()
        shown = float(cell.get_text().replace("−", "-"))
        assert shown == pytest.approx(rates.corr().loc[names], abs=0.005)


def test_the_lineup_hides_the_real_residuals_among_fair_decoys(counties):
    model = smf.ols("income_usd ~ pct_bachelor", counties).fit()
    axes = plots.residual_lineup(model, n_panels=5, seed=3)
    panels = np.array([ax.collections[0].get_offsets()[:, 1] for ax in axes])
    real = [n + 1 for n, panel in enumerate(panels) if np.allclose(panel, model.resid)]
    assert real == [plots.lineup_answer(n_panels=5, seed=3)]
    np.testing.assert_allclose((panels**2).sum(axis=1), model.ssr)
    np.testing.assert_allclose(panels @ model.model.exog, 0, atol=1e-4)
    assert [ax.get_title("left") for ax in axes] == [*"12345"]
    with pytest.raises(TypeError, match="fitted statsmodels OLS"):
        plots.residual_lineup(model.resid)


def test_radar_panels_close_their_rings_and_share_a_scale():
    profiles = pd.DataFrame([[1, -1, 0.5], [3, 0, -2]], index=["town", "farm"])
    town, farm = (plots.radar_profiles(profiles, highlight=n) for n in profiles.index)
    assert town.lines[0].get_ydata().tolist() == [1, -1, 0.5, 1]
    assert town.get_ylim() == farm.get_ylim()
    with pytest.raises(TypeError, match="polar"):
        plots.radar_profiles(profiles, ax=plt.subplots()[1])
    with pytest.raises(ValueError, match="three columns"):
        plots.radar_profiles(profiles[[0, 1]])


def test_a_biplot_shows_scores_and_loadings_stretched_alike(counties):
    rates = counties.filter(like="pct_")
    pca = make_pipeline(StandardScaler(), PCA()).fit(rates)
    ax = plots.biplot(pca, rates, components=(1, 3))
    scores = pca.transform(rates)[:, [0, 2]]
    np.testing.assert_allclose(ax.collections[0].get_offsets(), scores)
    pairs = zip(ax.texts[::2], ax.texts[1::2], strict=True)
    tips = pd.DataFrame({name.get_text().strip(): arrow.xy for arrow, name in pairs})
    stretch = tips[rates.columns].to_numpy() / pca[-1].components_[[0, 2]]
    np.testing.assert_allclose(stretch, abs(stretch[0, 0]))
    with pytest.raises(ValueError, match="count from 1"):
        plots.biplot(pca, rates, components=(0, 1))


@pytest.mark.parametrize("columns", [7, 22])
def test_long_names_do_not_make_correlations_collide(columns):
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(50, columns)))
    names = "calculated_host_listings_count_entire_homes_"
    ax = plots.correlation_matrix(data.add_prefix(names), alpha=0.05)
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) == columns * (columns - 1) // 2
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
