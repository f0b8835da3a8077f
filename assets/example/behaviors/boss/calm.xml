<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Boss" Blackboard="Combat" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="" />
        <Connector Identifier="GenericChildren">
          <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1" Radius="const float 2" Target="espalier::Object @Key.Combat::target" Timeout="const float 0">
            <Comment Background="NoColor" Text="" />
          </Node>
          <Node Class="PluginBehaviac.Nodes.Selector" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.PlayAnimation" Animation="const string &quot;stomp&quot;" Enable="true" HasOwnPrefabData="false" Id="3" Looping="false" PrefabName="" PrefabNodeId="-1">
                <Comment Background="Red" Text="The big attack, whenever it is ready" />
                <Attachment Class="Espalier.CooldownGuard" Enable="true" Id="4" ObserverAborts="None" PrefabAttachmentId="-1" Tag="special" Time="const float 5000" />
              </Node>
              <Node Class="PluginBehaviac.Nodes.SelectorProbability" Enable="true" HasOwnPrefabData="false" Id="5" PrefabName="" PrefabNodeId="-1" RandomGenerator="&quot;&quot;">
                <Comment Background="Blue" Text="Otherwise three swipes to one bite" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.DecoratorWeight" DecorateWhenChildEnds="false" Enable="true" HasOwnPrefabData="false" Id="6" PrefabName="" PrefabNodeId="-1" Weight="const int 3">
                    <Comment Background="NoColor" Text="" />
                    <Connector Identifier="GenericChildren">
                      <Node Class="Espalier.PlayAnimation" Animation="const string &quot;swipe&quot;" Enable="true" HasOwnPrefabData="false" Id="7" Looping="false" PrefabName="" PrefabNodeId="-1">
                        <Comment Background="NoColor" Text="" />
                      </Node>
                    </Connector>
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.DecoratorWeight" DecorateWhenChildEnds="false" Enable="true" HasOwnPrefabData="false" Id="8" PrefabName="" PrefabNodeId="-1" Weight="const int 1">
                    <Comment Background="NoColor" Text="" />
                    <Connector Identifier="GenericChildren">
                      <Node Class="Espalier.PlayAnimation" Animation="const string &quot;bite&quot;" Enable="true" HasOwnPrefabData="false" Id="9" Looping="false" PrefabName="" PrefabNodeId="-1">
                        <Comment Background="NoColor" Text="" />
                      </Node>
                    </Connector>
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
          <Node Class="Espalier.RandomWait" Deviation="const float 200" Enable="true" HasOwnPrefabData="false" Id="10" PrefabName="" PrefabNodeId="-1" Time="const float 800">
            <Comment Background="NoColor" Text="The player's chance to hit back" />
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>