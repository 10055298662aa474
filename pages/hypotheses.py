from bayes_explorer.streamlit_page import show

show("hypotheses")
